class Engine;
struct Car { Engine engine; }; // error
