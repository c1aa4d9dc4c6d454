class Vault {
    void open();
};
struct Door {
    void close();
};

struct Guest {
    friend void Vault::open(); // error
    friend void Door::close() {} // error
    friend void greet(int = 1); // error
    friend void wave(int = 1) {}
};

struct Packet {
    char payload[]; // error
    int length;
};

struct Colour {
    static int Colour; // error
};

struct Unused {
    int count = "many"; // error
    int next = count + 1;
};

class Secretive {
    typedef int Code;
    static Code own();
    void operator delete(void*);

public:
    Secretive();
};
struct Prying {
    int guess();
};
Secretive::Code Secretive::own() { return 1; }
Secretive::Code Prying::guess() { return 1; } // error
Secretive* made = new Secretive; // error
