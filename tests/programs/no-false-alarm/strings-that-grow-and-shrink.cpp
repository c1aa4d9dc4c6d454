#include <cstdio>
#include <string>
#include <string_view>
#include <utility>

int sum(const std::string& text) {
    int total = text[text.size()];
    for (char letter : text) total += letter;
    for (const char* letter = text.c_str(); *letter; letter++) total++;
    return total + int(std::string_view(text).size());
}

int main() {
    int total = 0;
    for (int way = 0; way < 5; way++) {
        std::string text = "short", other = "tiny";
        total += sum(text);
        text += ", and then too long for its own buffer";
        if (way == 0) text.swap(other);
        if (way == 1) other = std::move(text), text = "again";
        if (way == 2) text.resize(3), text.shrink_to_fit();
        if (way == 3) text.pop_back(), text.resize(text.size() - 1);
        if (way == 4) std::swap(text, other), text += '!';
        total += sum(text) + sum(other) + text.begin()[1];
    }
    std::printf("%d\n", total);
}
