// compare X Y: the kernel of the paths in two files, and its gradient at the points of X.
#include <iostream>
#include <sigscope/kernel.hpp>
#include <sigscope/read.hpp>

int main(int count, char** words) {
  using namespace sigscope;
  if (count != 3) {
    std::cerr << "usage: compare X Y\n";
    return 2;
  }
  try {
    const Path x = read_paths(words[1]).paths.front();
    const Path y = read_paths(words[2]).paths.front();
    const Model model = fit_model({.tolerance = 1e-9}, x, y);
    const PairResult result = solve_pair(x, y, model, {.gradient = GradientOf::kKernel});
    std::cout << result.kernel << '\n' << result.gradient_x << '\n';
  } catch (const Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
