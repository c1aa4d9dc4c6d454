struct P { P(int); };
struct S : virtual P { S() : P(1) {} };
struct T : virtual P { T() : P(2) {} };
struct U : S, T { U() {} }; // error
