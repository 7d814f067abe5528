// A contest solution that goes wrong as its first argument says, or else prints its arguments.
#include <chrono>
#include <iostream>
#include <span>
#include <string_view>
#include <thread>

int main(int count, char** arguments) {
  const std::span words(arguments + 1, arguments + count);
  const std::string_view fault = words.empty() ? "" : words.front();
  if (fault == "exit") {
    std::cerr << "giving up\n";
    return 7;
  }
  if (fault == "crash") {
    __builtin_trap();
  }
  if (fault == "sleep") {
    std::this_thread::sleep_for(std::chrono::minutes(10));
  }
  while (fault == "flood") {
    std::cout << std::string(1000, 'y');
  }
  for (const char* word : words) {
    std::cout << '<' << word << '>';
  }
  std::cout << '\n';
}
