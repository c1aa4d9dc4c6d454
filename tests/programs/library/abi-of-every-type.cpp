// Each type has libstdc++'s size, alignment, reusable tail and mangled name, and is passed as that one is.
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iterator>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <random>
#include <set>
#include <shared_mutex>
#include <sstream>
#include <stack>
#include <thread>
#include <tuple>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

using namespace std;

struct Empty {};
struct Pair {
    int first, second;
};

template <class T> struct Followed : T {
    char next;
};

template <class T> void describe() {
    size_t followed = 0;
    if constexpr (is_class_v<T>) followed = sizeof(Followed<T>);
    bool copies_bytes = is_trivially_copy_constructible_v<T> || !is_copy_constructible_v<T>;
    bool is_in_registers = is_trivially_destructible_v<T> && is_trivially_move_constructible_v<T> && copies_bytes;
    printf("%s %zu %zu %zu %d\n", typeid(T).name(), sizeof(T), alignof(T), followed, is_in_registers);
}

template <class... Types> void each() { (describe<Types>(), ...); }

static_assert(sizeof(bitset<0>) == 1);

int main() {
    each<string, wstring, u16string, string_view, string::iterator, string::const_reverse_iterator, allocator<int>, char_traits<char>>();
    each<vector<int>, vector<int>::iterator, vector<bool>, vector<bool>::iterator, vector<bool>::const_iterator, vector<bool>::reference>();
    each<array<int, 3>, array<int, 0>, deque<int>, deque<int>::iterator, deque<int>::const_iterator, list<int>, list<int>::iterator, list<int>::const_iterator>();
    each<forward_list<int>, forward_list<int>::iterator, forward_list<int>::const_iterator, map<int, int>, map<int, int>::iterator, multimap<int, int>::const_iterator>();
    each<set<int>, set<int>::iterator, multiset<int>, unordered_map<int, int>, unordered_map<int, int>::iterator, unordered_map<string, int>::const_iterator>();
    each<unordered_set<int>, unordered_set<int>::iterator, unordered_multiset<string>::const_iterator, unordered_multimap<int, int>, stack<int>, queue<int>, priority_queue<int>>();
    each<bitset<9>, bitset<100>, bitset<9>::reference, pair<int, char>, pair<Empty, Empty>, tuple<>, tuple<int>, tuple<char, long>, tuple<int, int, Empty>, tuple<int&>>();
    each<optional<int>, optional<string>, variant<int, char>, variant<string, int>, monostate, any, function<int(int)>, reference_wrapper<int>, initializer_list<int>>();
    each<unique_ptr<int>, unique_ptr<int[]>, default_delete<int>, shared_ptr<int>, weak_ptr<int>, enable_shared_from_this<Empty>, auto_ptr<int>, hash<int>, hash<string>, less<int>>();
    each<reverse_iterator<int*>, move_iterator<int*>, back_insert_iterator<vector<int>>, insert_iterator<vector<int>>, istream_iterator<int>, ostream_iterator<int>>();
    each<istreambuf_iterator<char>, ostreambuf_iterator<char>, ios_base, ios, streambuf, istream, ostream, iostream, stringstream, ostringstream, ifstream, fstream, filebuf, wfstream>();
    each<streampos, locale, ios_base::fmtflags, ios_base::openmode, ios_base::failure, decltype(setw(1)), decltype(setfill('x'))>();
    each<exception, runtime_error, out_of_range, bad_alloc, bad_optional_access, bad_variant_access, bad_any_cast, bad_function_call, bad_weak_ptr, system_error, error_code, error_condition>();
    each<exception_ptr, nested_exception, type_index, chrono::seconds, chrono::steady_clock::time_point, chrono::system_clock::time_point>();
    each<atomic<int>, atomic<bool>, atomic<long*>, atomic<Pair>, atomic_flag, thread, thread::id, mutex, recursive_mutex, timed_mutex, recursive_timed_mutex, shared_mutex, shared_timed_mutex>();
    each<unique_lock<mutex>, shared_lock<shared_mutex>, lock_guard<mutex>, scoped_lock<mutex>, scoped_lock<mutex, mutex>, once_flag, condition_variable, condition_variable_any>();
    each<random_device, seed_seq, mt19937, mt19937_64, minstd_rand, uniform_int_distribution<int>, uniform_int_distribution<int>::param_type, uniform_real_distribution<double>>();
    each<normal_distribution<double>, normal_distribution<float>, bernoulli_distribution, decltype(placeholders::_1), byte>();
}
