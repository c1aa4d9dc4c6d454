struct E { E(int) {} };
struct Car { E e; Car() { e = E(1); } }; // error
