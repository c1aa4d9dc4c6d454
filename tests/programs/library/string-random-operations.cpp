// Seeded random operations on strings. The transcript holds every result, capacity and exception message.
#include <iostream>
#include <stdexcept>
#include <string>

unsigned long state = 20240229;
size_t below(size_t bound) {
    state = state * 6364136223846793005ul + 1442695040888963407ul;
    return (state >> 33) % bound;
}

template <class String>
struct Trial {
    using Char = typename String::value_type;
    String text, other;
    unsigned long digest = 0;

    void note(unsigned long value) { digest = digest * 1000003 + value; }
    static Char letter() { return 'a' + below(4); }
    static int sign(int order) { return (order > 0) - (order < 0); }

    String word() {
        String made;
        for (size_t count = below(4) ? below(5) : below(40); count > 0; --count) made.push_back(letter());
        return made;
    }

    void step() {
        size_t at = below(text.size() + 3), count = below(9), inside = below(text.size() + 1);
        String part = word();
        Char one = letter();
        switch (below(34)) {
            case 0: text += part; break;
            case 1: text += part.c_str(); break;
            case 2: text += one; break;
            case 3: text.append(part, count, 3); break;
            case 4: text.append(count, one); break;
            case 5: text.append(part.rbegin(), part.rend()); break;
            case 6: text.insert(at, part); break;
            case 7: text.insert(at, count, one); break;
            case 8: note(*text.insert(text.begin() + inside, one)); break;
            case 9: text.insert(inside, text.c_str() + inside / 2, inside / 3); break;
            case 10: text.erase(at, count); break;
            case 11: text.erase(text.begin() + inside / 2, text.begin() + inside); break;
            case 12: text.replace(at, count, part); break;
            case 13: text.replace(at, count, count / 2, one); break;
            case 14: text.replace(inside, count, text, inside / 2, 7); break;
            case 15: text = text.substr(at, count * 9); break;
            case 16: text.resize(count * 6, one); break;
            case 17: text.reserve(count * 20); break;
            case 18: text.shrink_to_fit(); break;
            case 19: text.swap(other); break;
            case 20: other = text; break;
            case 21: other = std::move(text); break;
            case 22: text = part + text + one; break;
            case 23: text = part.c_str() + text; break;
            case 24: text = one + text + String(part); break;
            case 25: text.assign(part, count); break;
            case 26: note(text.at(at)); break;
            case 27: note(text.find(part, at)), note(text.rfind(part, at)), note(text.find(one)), note(text.rfind(one)); break;
            case 28: note(text.find_first_of(part, at)), note(text.find_last_of(part, at)); break;
            case 29: note(text.find_first_not_of(part)), note(text.find_last_not_of(one, at)); break;
            case 30: note(sign(text.compare(at, count, part))), note(text < other), note(part.c_str() >= text); break;
            case 31: text = String(other, count); break;
            case 32: if (!text.empty()) text.pop_back(); break;
            default: text.assign(part.begin(), part.end());
        }
    }

    void run(const char* name) {
        for (int round = 1; round <= 6000; ++round) {
            try {
                step();
            } catch (const std::out_of_range& error) {
                for (const char* at = error.what(); *at; ++at) note(*at);
            }
            for (Char character : text) note(character);
            note(text.c_str()[text.size()]), note(text.capacity()), note(other.size()), note(other.capacity());
            if (round % 500 == 0) std::cout << name << ' ' << text.size() << '/' << text.capacity() << ' ' << digest << '\n';
        }
    }
};

int main() {
    Trial<std::string>().run("string");
    Trial<std::wstring>().run("wstring");
    Trial<std::u16string>().run("u16string");
}
// varies: the capacity of a sum
