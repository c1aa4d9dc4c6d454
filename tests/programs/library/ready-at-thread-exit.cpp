#include <future>
#include <iostream>

struct Farewell {
    ~Farewell() { std::cout << "thread-local destroyed\n"; }
};

int main() {
    std::promise<int> promise;
    std::packaged_task<int(int)> task([](int number) { return 2 * number; });
    auto promised = promise.get_future(), computed = task.get_future();
    std::thread worker([&] {
        thread_local Farewell farewell;
        promise.set_value_at_thread_exit(7);
        task.make_ready_at_thread_exit(4);
        try {
            promise.set_value(8);
        } catch (const std::future_error& error) {
            std::cout << error.what() << '\n';
        }
    });
    int total = promised.get() + computed.get();
    std::cout << total << '\n';
    worker.join();
}
