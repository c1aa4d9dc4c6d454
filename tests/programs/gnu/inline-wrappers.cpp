// Under optimisation glibc wraps these in inline functions that have the symbols of the functions that they call.
#include <cstdio>
#include <cstring>
#include <strings.h>
char text[] = "one two one";
int main() {
    char *volatile start = text;
    const char *fixed = start;
    std::printf("%s|%s|%s\n", std::strchr(start, 't'), std::strrchr(fixed, 'o'), std::strstr(fixed, "wo"));
    std::printf("%s|%s\n", std::strpbrk(start, "ew"), static_cast<const char *>(std::memchr(fixed, 'n', 5)));
    std::printf("%s|%s\n", index(fixed, 'w'), rindex(start, 'n'));
}
