// Threads, each kind of lock, atomics, and results handed between threads.
#include <atomic>
#include <condition_variable>
#include <future>
#include <iostream>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>
using namespace std;

struct Counter {
    mutex first, second;
    long guarded = 0;
    atomic<int> free{0};
    once_flag announced;

    void work(bool reversed) {
        call_once(announced, [] { cout << "once\n"; });
        for (int step = 0; step < 2000; ++step, ++free) {
            scoped_lock both(reversed ? second : first, reversed ? first : second);
            ++guarded;
        }
    }
};

void locks() {
    Counter counter;
    vector<thread> workers;
    for (int index = 0; index < 4; ++index) workers.emplace_back(&Counter::work, &counter, index % 2);
    for (thread& worker : workers) worker.join();
    cout << counter.guarded << ' ' << counter.free << ' ' << workers[0].get_id() << '\n';

    recursive_timed_mutex again;
    lock_guard outer(again);
    unique_lock inner(again, 1ms);
    thread([&] { cout << again.try_lock_for(1ms); }).join();
    shared_mutex table;
    shared_lock reader(table), other_reader(table);
    cout << inner.owns_lock() << table.try_lock() << '\n';
    try {
        inner.lock();
    } catch (const system_error& error) {
        cout << error.what() << '\n';
    }
}

template <class Condition>
void handshake() {
    mutex guard;
    Condition changed;
    bool is_ready = false;
    unique_lock<mutex> held(guard);
    cout << (changed.wait_for(held, 1ms) == cv_status::timeout) << changed.wait_for(held, 1ms, [&] { return is_ready; });
    thread waker([&](bool& flag) { lock_guard<mutex> own(guard); flag = true; changed.notify_all(); }, ref(is_ready));
    changed.wait(held, [&] { return is_ready; });
    held.unlock();
    waker.join();
    cout << is_ready << '\n';
}

void atomics() {
    struct Pair { short low, high; };
    atomic<Pair> pair{{1, 2}};
    Pair expected{0, 0};
    cout << pair.compare_exchange_strong(expected, {3, 4}) << expected.high << pair.compare_exchange_strong(expected, {3, 4});
    int numbers[] = {5, 6, 7};
    atomic<int*> cursor = numbers;
    atomic_flag busy = ATOMIC_FLAG_INIT;
    atomic<double> level(1.5);
    atomic_long total(-3);
    cout << pair.load().low << *(cursor += 2) << *cursor-- << busy.test_and_set() << busy.test_and_set() << level.exchange(2) << level;
    cout << atomic_fetch_add(&total, 10) << (total |= 8) << '\n';
}

template <class Future>
void report(Future&& result) {
    try {
        result.get();
    } catch (const exception& error) {
        cout << error.what() << '\n';
    }
}

void futures() {
    future<string> joined = async([](string left, unique_ptr<int> right) { return left + to_string(*right); }, "n", make_unique<int>(4));
    future<void> lazy = async(launch::deferred, [] { cout << "deferred\n"; });
    cout << joined.get() << joined.valid() << (lazy.wait_for(0s) == future_status::deferred) << '\n';
    lazy.get();

    promise<int> answer;
    shared_future<int> shared = answer.get_future();
    cout << (shared.wait_for(1ms) == future_status::timeout);
    thread([&] { this_thread::sleep_for(1ms), answer.set_value(42); }).join();
    cout << shared.get() << shared.get() << '\n';

    int cell = 1;
    packaged_task<int&(int)> task([&](int added) -> int& { return cell += added; });
    future<int&> place = task.get_future();
    thread(move(task), 2).join();
    cout << (&place.get() == &cell) << cell << '\n';

    report(async([] { throw runtime_error("from a thread"); }));
    future<void> orphan = promise<void>().get_future();
    report(orphan);
    report(lazy);
}

int main() {
    locks();
    handshake<condition_variable>();
    handshake<condition_variable_any>();
    atomics();
    futures();
}
