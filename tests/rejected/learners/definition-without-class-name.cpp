struct Shape { int sides; int count(); };
int count() { return sides; } // error
