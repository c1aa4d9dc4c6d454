typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef int Odd __attribute__((vector_size(12)));  // error

void misuse(Ints ints, Floats floats, _Complex double z, const int fixed) {
    ints + floats;  // error
    floats % floats;  // error
    floats = ints;  // error
    (long)ints;  // error
    __builtin_shufflevector(ints, ints, 0, 1, 2, 8);  // error
    z < z;  // error
    double real = z;  // error
    __real__ ints;  // error
    asm("" : "r"(ints));  // error
    asm("" : "=r"(fixed));  // error
    asm("fsin" : "=t"(z));  // error
}
