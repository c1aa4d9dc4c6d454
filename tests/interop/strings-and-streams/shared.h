// Both sides use the same inline library functions, so the linker keeps one compiler's copy of each for both.
#include <atomic>
#include <bitset>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <mutex>
#include <sstream>
#include <string_view>
#include <system_error>
#include <thread>

struct Logbook {
    std::string title;
    std::ostringstream lines;
    std::ofstream unopened;
    std::mutex guard;
    std::atomic<int> entries{0};
    std::bitset<70> days;
};

std::string decorate(std::string text, std::string_view mark);
std::u16string doubled(const std::u16string& text);
std::thread write_later(Logbook& book, std::chrono::milliseconds delay);
void fail_with(std::error_code code);
