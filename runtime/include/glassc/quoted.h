// Writing a string between quotes, and reading it back whole [quoted.manip].
#pragma once

#include <istream>

namespace std {
namespace __glassc {

// `Text` is a view, or a reference to a string that can be read into.
template <class Char, class Text> struct quotation {
    Text text;
    Char quote;
    Char escape;

    // The result is written in one piece, so that the stream's width applies to all of it.
    friend basic_ostream<Char>& operator<<(basic_ostream<Char>& out, const quotation& what) {
        basic_string<Char> written(1, what.quote);
        for (Char character : what.text) {
            if (character == what.quote || character == what.escape) written += what.escape;
            written += character;
        }
        return out << (written += what.quote);
    }

    friend basic_istream<Char>& operator>>(basic_istream<Char>& in, const quotation& what) {
        Char character;
        if (!(in >> character)) return in;
        if (character != what.quote) return in.unget() >> what.text;
        what.text.clear();
        while (in.get(character) && character != what.quote) {
            if (character == what.escape && !in.get(character)) break;
            what.text += character;
        }
        return in;
    }
};

} // namespace __glassc

template <class Char>
__glassc::quotation<Char, basic_string_view<Char>> quoted(basic_string_view<Char> text, Char quote = '"',
                                                          Char escape = '\\') {
    return {text, quote, escape};
}

template <class Char>
__glassc::quotation<Char, basic_string_view<Char>> quoted(const Char* text, Char quote = '"', Char escape = '\\') {
    return {text, quote, escape};
}

template <class Char>
__glassc::quotation<Char, basic_string_view<Char>> quoted(const basic_string<Char>& text, Char quote = '"',
                                                          Char escape = '\\') {
    return {text, quote, escape};
}

template <class Char>
__glassc::quotation<Char, basic_string<Char>&> quoted(basic_string<Char>& text, Char quote = '"', Char escape = '\\') {
    return {text, quote, escape};
}

} // namespace std
