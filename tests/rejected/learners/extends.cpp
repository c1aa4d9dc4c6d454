class A {};
class B extends A { }; // error
