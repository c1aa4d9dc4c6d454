// flags: -pthread
#include <boost/asio.hpp>
#include <iostream>

namespace asio = boost::asio;

int main() {
    asio::io_context context;
    asio::local::stream_protocol::socket near(context), far(context);
    asio::local::connect_pair(near, far);
    asio::steady_timer soon(context, std::chrono::milliseconds(1)), never(context, std::chrono::hours(1));
    std::string received;
    never.async_wait([](auto error) { std::cout << "cancelled " << (error == asio::error::operation_aborted) << '\n'; });
    soon.async_wait([&](auto) { asio::write(near, asio::buffer("ping\n", 5)); });
    asio::async_read_until(far, asio::dynamic_buffer(received), '\n', [&](auto, std::size_t length) {
        std::cout << length << ' ' << received;
        never.cancel();
    });
    std::cout << context.run() << " handlers\n";
}
