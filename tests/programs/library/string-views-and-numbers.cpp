// Views, conversions to and from numbers, literals, hashes, and a string with its own traits.
#include <iostream>
#include <string>
#include <string_view>
using namespace std;

struct Caseless : char_traits<char> {
    static bool eq(char left, char right) { return toupper(left) == toupper(right); }
    static int compare(const char* left, const char* right, size_t count) {
        for (size_t index = 0; index < count; ++index)
            if (int order = toupper(left[index]) - toupper(right[index])) return order;
        return 0;
    }
};

struct Label {
    operator string_view() const { return "label"; }
};

template <class Action>
void attempt(Action action) {
    try {
        cout << action() << '\n';
    } catch (const logic_error& error) {
        cout << typeid(error).name() << ": " << error.what() << '\n';
    }
}

int main() {
    constexpr string_view sentence = "the quick brown fox";
    static_assert(sentence.size() == 19 && sentence.find("quick") == 4 && sentence.substr(16) == "fox");
    string owned(sentence.substr(4, 5));
    owned += "!"sv;
    owned.append(Label()).insert(0, sentence, 0, 4);
    cout << owned << ' ' << (owned == sentence) << (sentence < owned) << ("a"s != "a"sv) << owned.find("!"sv) << '\n';
    cout << sentence.rfind('o') << ' ' << sentence.find_first_of("xq") << ' ' << sentence.find_last_not_of("fox") << '\n';

    size_t used;
    cout << stoi("  -42 apples", &used) << ' ' << used << ' ' << stol("ff", nullptr, 16) << ' ' << stod(L"2.5e3") << '\n';
    cout << to_string(-9223372036854775807 - 1) << ' ' << to_string(7u) << ' ' << to_string(1.5f) << ' ' << to_wstring(123).size() << '\n';
    attempt([] { return stoi("many"); });
    attempt([] { return stoi("99999999999"); });
    attempt([] { return stof("1e999"); });
    attempt([&] { return sentence.substr(30); });
    attempt([&] { return sentence.at(19); });
    attempt([&] { return owned.substr(30); });

    cout << hash<string>()("key") << ' ' << (hash<string_view>()("key") == hash<string>()("key")) << '\n';
    cout << sizeof(string) << ' ' << sizeof(string_view) << ' ' << typeid(string).name() << ' ' << owned.max_size() << '\n';

    basic_string<char, Caseless> greeting = "Hello";
    cout << (greeting == "hELLO") << (greeting + " World" < "hello z") << greeting.rfind("LL") << '\n';
}
// varies: max_size
