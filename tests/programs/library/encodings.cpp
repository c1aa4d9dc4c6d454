// flags: -w
#include <codecvt>
#include <iostream>
#include <locale>

int main() {
    std::wstring_convert<std::codecvt_utf8<wchar_t>> wide;
    std::wstring text = wide.from_bytes("z\u00df\u6c34\U0001f34c");
    std::cout << text.size() << ' ' << wide.converted() << ' ' << wide.to_bytes(text.substr(1)) << '\n';

    std::wstring_convert<std::codecvt_utf8_utf16<char16_t>, char16_t> halves("?", u"bad");
    std::cout << halves.from_bytes("\U0001f34c").size() << halves.from_bytes("\xff").size() << halves.to_bytes(u"") << '\n';
    try {
        wide.from_bytes("a\xff");
    } catch (const std::range_error& error) {
        std::cout << error.what() << ' ' << wide.converted() << '\n';
    }

    std::locale unicode(std::locale::classic(), new std::codecvt_utf8<wchar_t>);
    auto& letters = std::use_facet<std::ctype<wchar_t>>(unicode);
    std::cout << std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode).max_length() << ' ' << sizeof letters;
    std::cout << letters.narrow(std::toupper(L'q', unicode), '?') << std::isalpha(letters.widen('1'), unicode) << '\n';
}
