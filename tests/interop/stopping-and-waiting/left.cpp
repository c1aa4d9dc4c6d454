// flags: -std=c++23
#include <cstdio>

#include "shared.h"

int main() {
    Meeting meeting;
    std::stop_source source;
    std::stop_callback own(source.get_token(), [] { std::puts("own callback"); });
    std::jthread listener = start_listener(meeting, source.get_token());
    meeting.is_listening.wait();
    source.request_stop();
    for (int round = 0; round < 200; ++round) meeting.phase.wait(meeting.phase.arrive(2));
    listener.request_stop();
    listener.join();
    std::printf("%d rounds\n", meeting.rounds);

    Job job = doubled([owned = std::make_unique<int>(1)](int n, std::string text) { return *owned + n + int(text.size()); });
    std::printf("%d\n", job(2, "four"));
}
