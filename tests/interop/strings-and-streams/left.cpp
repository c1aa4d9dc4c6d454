#include "shared.h"

int main() {
    Logbook book;
    book.title = decorate("a title too long for the small buffer", "-*-") + std::to_string(std::stoi("3"));
    std::unique_lock<std::mutex> held(book.guard);
    std::thread writer = write_later(book, std::chrono::milliseconds(1));
    book.lines << std::setw(6) << std::right << "first" << ' ';
    book.days.set(2);
    ++book.entries;
    held.unlock();
    writer.join();
    std::cout << book.lines.str() << ' ' << book.entries << ' ' << book.days.count() << ' ' << sizeof book << '\n';

    std::u16string wide = doubled(u"seven units" + std::u16string(2, u'!'));
    std::cout << (wide + u'?').size() << ' ' << wide.find(u'-') << '\n';

    try {
        fail_with(std::make_error_code(std::errc::timed_out));
    } catch (const std::system_error& error) {
        std::cout << error.what() << ' ' << (error.code() == std::errc::timed_out) << '\n';
    }
}
