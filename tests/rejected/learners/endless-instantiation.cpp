template <int N> struct Count { static const int value = Count<N + 1>::value; }; // error
int n = Count<0>::value;
