#include "shared.h"

std::string decorate(std::string text, std::string_view mark) {
    return std::string(mark) + text + std::to_string(std::stoi("12") + mark.find('*'));
}

std::u16string doubled(const std::u16string& text) { return text + u'-' + text; }

std::thread write_later(Logbook& book, std::chrono::milliseconds delay) {
    return std::thread([&book, delay] {
        std::this_thread::sleep_for(delay);
        std::lock_guard<std::mutex> held(book.guard);
        book.lines << std::setw(6) << std::left << delay.count() << book.title << book.unopened.is_open();
        book.days.set(65);
        ++book.entries;
    });
}

void fail_with(std::error_code code) { throw std::system_error(code, "from the other side"); }
