// Complex numbers, vectors and __float128, alone and in classes, as arguments and results.
#include <cstring>

template <class T, int Size> struct Of { typedef T type __attribute__((vector_size(Size))); };
template <class T, int Size> using Vector = typename Of<T, Size>::type;
template <class T> struct Box { T value; };
template <class T, class U> struct Both { T first; U second; };
template <class T, class U> union Either { T first; U second; };

typedef Both<float, float _Complex> Straddling;
typedef Both<Vector<float, 8>, int> HalfAndInt;
typedef Both<Vector<char, 4>, float> BytesAndFloat;
typedef Either<Vector<float, 16>, float> VectorOrFloat;
typedef Either<Vector<float, 16>, long> VectorOrLong;
typedef Either<__float128, double[2]> QuadOrDoubles;

#define EACH_TYPE(X) \
    X(float _Complex) X(double _Complex) X(long double _Complex) X(int _Complex) X(char _Complex) X(long _Complex) \
    X(__float128) X(Box<__float128>) X(Box<long double _Complex>) X(Straddling) X(QuadOrDoubles) \
    X(Vector<char, 2>) X(Vector<char, 4>) X(Vector<int, 4>) X(Vector<float, 4>) X(Vector<short, 8>) X(Vector<float, 8>) \
    X(Vector<long, 8>) X(Vector<double, 8>) X(Vector<char, 16>) X(Vector<double, 16>) X(Vector<__int128, 16>) \
    X(Vector<int, 32>) X(Vector<double, 64>) X(Box<Vector<int, 16>>) X(Box<Vector<int, 16>[1]>) X(HalfAndInt) \
    X(BytesAndFloat) X(VectorOrFloat) X(VectorOrLong)

template <class T> struct Calls {
    static T second(int, T, double, T chosen, long check);
    static T crowded(double, double, double, double, double, double, double, int, T, T chosen, double check);
    static T variadic(int, ...);
};
