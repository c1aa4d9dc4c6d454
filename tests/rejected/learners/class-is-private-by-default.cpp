class Point { Point() {} };
int main() { Point p; } // error
