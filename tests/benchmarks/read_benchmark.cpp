// The time and the peak memory of reading tables of 100 MB, each in a process of its own.
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>

#include "sigscope/read.hpp"

namespace {

constexpr double kBytes = 1e8;

std::mt19937_64 generator;

double price() {
  return std::uniform_real_distribution(10.0, 900.0)(generator);
}

std::string repeated(int count, const std::function<std::string()>& field) {
  std::string text;
  for (int index = 0; index < count; ++index) {
    text += field();
  }
  return text;
}

struct Case {
  const char* name;
  const char* header;
  std::string (*row)(int index);
};

std::string minute(int index) {
  return sigscope::format_time(1e9 + 60.0 * index, true);
}

const std::array kCases{
    Case{"Dated prices, 5 channels", "Date,Open,High,Low,Close,Volume",
         [](int index) {
           return minute(index) + repeated(5, [] { return fmt::format(",{:.6f}", price()); });
         }},
    Case{"Full doubles, 3 channels", "x,y,z",
         [](int) { return fmt::format("{},{},{}", price(), price(), price()); }},
    Case{"One short column", "x", [](int) { return fmt::format("{:.3f}", price()); }},
    Case{"Epoch times, 9 small integers", "timestamp,a,b,c,d,e,f,g,h,i",
         [](int index) {
           return fmt::format("{}", 1'700'000'000'000 + index) +
                  repeated(9, [] { return fmt::format(",{:.0f}", price()); });
         }},
    Case{"European, newest first", "Datum;Kurs",
         [](int index) {
           const std::string date = minute(-index);
           return fmt::format("{}.{}.{} {};{},{:02}", date.substr(8, 2), date.substr(5, 2), date.substr(0, 4),
                              date.substr(11, 5), generator() % 900, generator() % 100);
         }},
    Case{"Shuffled times, 1 channel", "t,x",
         [](int) { return fmt::format("{:.6f},{:.4f}", price(), price()); }},
    Case{"Labelled paths of 50 points", "id,t,label,x,y",
         [](int index) {
           return fmt::format("p{},{},up,{:.4f},{:.4f}", index / 50, index % 50, price(), price());
         }},
    Case{"A path of 500 points per row", "", [](int index) {
           return std::to_string(index % 4) + repeated(500, [] { return fmt::format("\t{:.5f}", price()); });
         }}};

void write_table(const Case& table, const std::filesystem::path& file) {
  std::ofstream stream(file);
  stream << table.header << '\n';
  double bytes = 0;
  for (int index = 0; bytes < kBytes; ++index) {
    const std::string row = table.row(index) + '\n';
    stream << row;
    bytes += static_cast<double>(row.size());
  }
}

struct Run {
  double seconds = 0;
  double peak_bytes = 0;
};

/// The time is infinite if the reading fails.
Run read_in_a_new_process(const std::filesystem::path& file) {
  const auto start = std::chrono::steady_clock::now();
  if (fork() == 0) {
    sigscope::read_paths(file);
    _exit(0);
  }
  int status = 0;
  rusage usage{};
  wait3(&status, 0, &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {status == 0 ? elapsed.count() : INFINITY, 1024 * static_cast<double>(usage.ru_maxrss)};
}

}  // namespace

int main() {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() / fmt::format("sigscope-{}.csv", getpid());
  for (const Case& table : kCases) {
    write_table(table, file);
    std::array<Run, 5> runs;
    std::ranges::generate(runs, [&] { return read_in_a_new_process(file); });
    std::ranges::sort(runs, {}, &Run::seconds);
    fmt::print("{}: median {:.2f} s, worst {:.2f} s, {:.1f} times its size\n", table.name, runs[2].seconds,
               runs.back().seconds, runs[2].peak_bytes / kBytes);
  }
  std::filesystem::remove(file);
}
