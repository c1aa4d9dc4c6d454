// The interview question: write a string class with the rule of five.
#include <cstdio>
#include <cstring>
#include <cstddef>

class String {
    char* text = nullptr;
    std::size_t length = 0;
    String(const char* a, std::size_t n, const char* b, std::size_t m) : text(new char[n + m + 1]), length(n + m) {
        std::memcpy(text, a, n);
        std::memcpy(text + n, b, m);
        text[length] = 0;
    }

public:
    static constexpr std::size_t npos = -1;
    String() noexcept = default;
    String(const char* s) : String(s, std::strlen(s), "", 0) { std::printf("make %s\n", text); }
    String(const String& o) : String(o.c_str(), o.length, "", 0) { std::printf("copy %s\n", text); }
    String(String&& o) noexcept : String() { swap(*this, o); std::printf("move %s\n", c_str()); }
    ~String() { std::printf("drop %s\n", text ? text : "(empty)"); delete[] text; }
    String& operator=(String o) & noexcept { swap(*this, o); return *this; }
    String& operator+=(const String& o) { return *this = *this + o; }
    char& operator[](std::size_t i) { return text[i]; }
    char operator[](std::size_t i) const { return text[i]; }
    explicit operator bool() const { return length != 0; }
    const char* c_str() const { return text ? text : ""; }
    const char* begin() const { return text; }
    const char* end() const { return text + length; }
    std::size_t find(char c) const {
        for (const char& here : *this)
            if (here == c) return &here - text;
        return npos;
    }
    friend void swap(String& a, String& b) noexcept {
        auto t = a.text; a.text = b.text; b.text = t;
        auto n = a.length; a.length = b.length; b.length = n;
    }
    friend String operator+(const String& a, const String& b) { return {a.c_str(), a.length, b.c_str(), b.length}; }
    friend bool operator==(const String& a, const String& b) { return !std::strcmp(a.c_str(), b.c_str()); }
};

static String shout(String s) {
    for (std::size_t i = 0; s.c_str()[i]; ++i) s[i] &= ~0x20;
    return s;
}

int main() {
    String a = "glass", b;
    if (!b) b = a;
    b += "ware";
    String c = shout("pre" + a);
    const String& kept = a + "y";
    std::printf("%s %s %s %c\n", a.c_str(), b.c_str(), c.c_str(), kept[5]);
    std::printf("%d %d\n", a == "glass", a.find('z') == String::npos);
    a = static_cast<String&&>(c);
    std::printf("%zu\n", (c ? c : a).find('G'));
}
