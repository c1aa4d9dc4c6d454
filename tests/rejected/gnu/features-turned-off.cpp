// flags: -fno-exceptions -fno-rtti
#include <typeinfo>
struct Base { virtual ~Base(); };
struct Derived : Base {};
void raise() { throw 1; } // error
void guard() { try {} catch (...) {} } // error
auto& type(Base& base) { return typeid(base); } // error
auto down(Base* base) { return dynamic_cast<Derived*>(base); } // error
auto up(Derived* derived) { return dynamic_cast<Base*>(derived); }
