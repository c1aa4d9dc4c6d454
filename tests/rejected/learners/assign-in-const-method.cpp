struct Counter { int n; void bump() const { n++; } }; // error
