// g++'s <iostream> also brings the wide C functions, POSIX threads, the facets and the old adaptors.
#include <iostream>
using namespace std;

struct Comma : numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

int main() {
    wchar_t shout[8];
    swprintf(shout, 8, L"%lc%d", towupper(L'a'), 42);
    pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
    cout.imbue(locale(cout.getloc(), new Comma));
    cout << wcslen(shout) << ' ' << char(shout[0]) << ' ' << pthread_mutex_trylock(&guard) << ' ' << 2.5 << ' ';
    cout << bind2nd(minus<int>(), 1)(10) << '\n';
}
