struct Vec { Vec operator+(Vec a, Vec b); }; // error
