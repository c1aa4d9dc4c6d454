// flags: -std=c++23
#include "shared.h"

std::jthread start_listener(Meeting& meeting, std::stop_token token) {
    return std::jthread([&meeting, token](std::stop_token own) {
        std::stop_callback callback(token, [&] { meeting.is_told.release(); });
        meeting.is_listening.count_down();
        meeting.is_told.acquire();
        for (; meeting.rounds < 200; ++meeting.rounds) meeting.phase.arrive_and_wait();
        while (!own.stop_requested()) std::this_thread::yield();
    });
}

Job doubled(Job job) {
    return [job = std::move(job)](int n, std::string text) mutable { return 2 * job(n, text); };
}
