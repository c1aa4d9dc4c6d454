// flags: -std=c++20
#include <atomic>
#include <barrier>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <functional>
#include <latch>
#include <mutex>
#include <optional>
#include <semaphore>
#include <stop_token>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

void callbacks() {
    std::stop_source source;
    std::stop_token token = source.get_token();
    auto say = [](const char* word) { return [word] { std::printf("%s ", word); }; };
    std::stop_callback first(token, say("first"));
    std::optional<std::stop_callback<std::function<void()>>> removed, removes_itself;
    removed.emplace(token, say("removed"));
    removes_itself.emplace(token, [&] { removes_itself.reset(); });
    std::stop_callback last(token, say("last"));
    removed.reset();
    bool is_first = source.request_stop();
    std::stop_callback late(token, say("late"));
    std::printf("%d %d %d\n", is_first, source.request_stop(), removes_itself.has_value());

    std::stop_token orphan = std::stop_source().get_token();
    std::stop_source copy = source, none(std::nostopstate);
    std::printf("%d %d %d %d\n", orphan.stop_possible(), copy == source, copy.stop_requested(), none.request_stop());
}

void stopping() {
    std::mutex mutex;
    std::condition_variable_any condition;
    std::latch is_started(1);
    std::jthread worker([&](std::stop_token token) {
        std::unique_lock held(mutex);
        bool in_time = condition.wait_for(held, token, 1ms, [] { return false; });
        is_started.count_down();
        std::printf("%d %d ", in_time, condition.wait(held, token, [] { return false; }));
    });
    is_started.wait();
    worker = std::jthread([](int) {}, 1);
    std::printf("%d\n", worker.get_stop_token().stop_requested());
}

void meeting() {
    std::atomic<int> arrived;
    std::barrier phase(5, [&]() noexcept { std::printf("%d ", arrived.exchange(0)); });
    std::counting_semaphore<2> places(2);
    {
        std::vector<std::jthread> team;
        for (int rounds = 0; rounds < 5; ++rounds)
            team.emplace_back([&, rounds] {
                for (int round = 0; round < rounds; ++round) {
                    places.acquire(), ++arrived, places.release();
                    phase.arrive_and_wait();
                }
                phase.arrive_and_drop();
            });
    }
    places.acquire();
    bool has_second = places.try_acquire_until(std::chrono::system_clock::now() + 1ms);
    std::printf("%d %d %d\n", has_second, places.try_acquire(), places.try_acquire_for(1ms));
}

int main() {
    callbacks();
    stopping();
    meeting();
}
