// The type after `operator` is looked up in the class first, and then where the name stands.
#include <cstdio>

template <class> struct Text {
    using length = int;
    struct Unit { using type = double; };
    operator length() { return 5; }
    operator typename Unit::type() { return 1.5; }
    operator const length *() { return nullptr; }
};
struct Line : Text<char> {
    int twice() { return 2 * Text::operator length(); }
};

int main() {
    Line line;
    auto member = &Text<char>::operator length;
    using real = double;
    printf("%d %d %d\n", (line.*member)(), line.operator length(), line.twice());
    printf("%g %g %d\n", (&line)->operator Unit::type(), line.operator real(), !line.operator const length *());
}
