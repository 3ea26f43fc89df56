// A document may be refused. One that opens must save as a text that opens to the same.
#include <cstdint>
#include <cstdlib>

#include "sigscope/error.hpp"
#include "ui/model/document_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace sigscope::ui;
  std::string text;
  try {
    text = document_text(parse_document({reinterpret_cast<const char*>(data), size}, "fuzzed"));
  } catch (const sigscope::Error&) {
    return 0;
  }
  if (document_text(parse_document(text, "saved")) != text) {
    std::abort();
  }
  return 0;
}
