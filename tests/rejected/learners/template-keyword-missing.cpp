class Box { T x; }; // error
