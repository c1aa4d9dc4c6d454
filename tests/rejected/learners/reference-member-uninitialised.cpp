struct Alias { int &target; Alias(int &t) { target = t; } }; // error
