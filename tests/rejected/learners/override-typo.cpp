struct A { virtual void display(); };
struct B : A { void dispaly() override; }; // error
