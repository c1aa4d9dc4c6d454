// Chosen patterns, then random ones, whose every match goes into a digest.
#include <iostream>
#include <regex>

using namespace std;

void describe(const char* pattern, const string& text, regex::flag_type options = regex::ECMAScript) {
    cout << pattern << ':';
    try {
        regex compiled(pattern, options);
        for (sregex_iterator match(text.begin(), text.end(), compiled), end; match != end; ++match) {
            cout << ' ' << match->position() << '<' << match->prefix() << '>';
            for (const ssub_match& group : *match) cout << '[' << (group.matched ? group.str() : "-") << ']';
        }
        cout << ' ' << regex_match(text, compiled) << '\n';
    } catch (const regex_error& error) {
        cout << ' ' << error.code() << ' ' << error.what() << '\n';
    }
}

unsigned draw(unsigned bound) {
    static unsigned state = 1;
    return (state = state * 1103515245 + 12345) / 65536 % bound;
}

// Nothing that repeats can be empty, where g++ departs from ECMAScript.
string random_pattern(int depth) {
    const char *atoms[] = {"a", "b", "c", ".", "[ab]", "[^a]", "\\w"}, *counts[] = {"", "", "*", "+", "?", "*?", "+?", "{1,2}", "{2}"};
    string pattern = atoms[draw(7)];
    for (int terms = draw(3); terms > 0; --terms) {
        pattern += depth > 0 && draw(3) == 0 ? "(" + random_pattern(depth - 1) + ")" : atoms[draw(7)];
        pattern += counts[draw(9)];
    }
    return depth > 0 && draw(4) == 0 ? pattern + "|" + random_pattern(depth - 1) : pattern;
}

int main() {
    describe(R"((\w+)@(\w+)(\.com)?)", "ann@home.com, bo@work");
    describe(R"(\b(\w)\w*\1\b)", "Level noon that eye", regex::icase);
    describe(R"(\d{1,3}(?=(?:\d{3})+$)|x(?!y))", "xy xz 1234567");
    describe("^[[:upper:]][^\\s-]*|[-+\\x41-\\u0043]$", "One\nTwo-B", regex::multiline);
    describe("a*|b", "baac"), describe("(a*)*b", "b"), describe("(x)(y)", "xy", regex::nosubs);
    for (const char* faulty : {"(a", "a)", "[a", "a{1", "a{2,1}", "[b-a]", "*a", "a\\", "\\2", "[[:no:]]", "(?x)"}) describe(faulty, "");

    string date = "on 2024-03-09 and 1999-12-31.";
    regex parts(R"((\d+)-(\d+)-(\d+))"), gap("[- ]");
    cout << regex_replace(date, parts, "$3/$2/$1 ($&$$$x)") << '\n';
    cout << regex_replace(date, parts, "\\1&", regex_constants::format_sed | regex_constants::format_first_only) << '\n';
    for (sregex_token_iterator token(date.begin(), date.end(), gap, -1), end; token != end; ++token) cout << *token << '|';
    for (sregex_token_iterator token(date.begin(), date.end(), parts, {3, 1}), end; token != end;) cout << *token++ << '|';
    cmatch found;
    cout << regex_search("x1-2-3y", found, parts) << found.format("$`$'") << (found[2] == "2") << stoi(found[3]) << '\n';

    unsigned long digest = 0;
    for (int round = 0; round < 500; ++round) {
        regex pattern(random_pattern(2));
        string text;
        for (int length = draw(12); length > 0; --length) text += "abc "[draw(4)];
        for (char character : regex_replace(text, pattern, "<$&:$1:$2>")) digest = digest * 31 + character;
        digest = digest * 2 + regex_match(text, pattern);
    }
    cout << digest << '\n';
}
