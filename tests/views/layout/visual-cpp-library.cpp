// show: layout Holder Names Utilities Worker --abi msvc-x64,msvc-x86
#include <atomic>
#include <bitset>
#include <coroutine>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <span>
#include <stack>
#include <string>
#include <thread>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

struct Holder {
    std::string name;
    std::vector<int> numbers;
    std::vector<bool> bits;
    std::deque<int> line;
    std::list<int> chain;
    std::map<int, std::string> sorted;
    std::unordered_map<int, int> hashed;
    std::stack<int> pile;
    std::unique_ptr<int> sole;
    std::shared_ptr<int> shared;
    std::optional<std::string> maybe;
    std::function<void()> action;
};

struct Names : std::vector<std::string> { int cursor; };

struct Utilities {
    std::pair<int, std::string> both;
    std::tuple<char, char, double, char> row;
    std::variant<int, std::string> either;
    std::priority_queue<int> heap;
    std::bitset<8> few;
    std::bitset<65> many;
    std::atomic<long long> count;
    std::mutex lock;
};

struct Worker {
    std::thread thread;
    std::span<int> all;
    std::span<int, 3> three;
    std::coroutine_handle<> task;
};
