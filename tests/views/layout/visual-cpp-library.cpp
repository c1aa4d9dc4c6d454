// show: layout Holder Names --abi msvc-x64,msvc-x86
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <stack>
#include <string>
#include <unordered_map>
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
