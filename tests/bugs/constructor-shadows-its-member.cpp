class Buffer {
    int* data;
public:
    Buffer() { int storage[4]; int* data = storage; data[0] = 0; } // cause
    int first() const { return data[0]; } // bug
};
int main() { Buffer buffer; return buffer.first(); }
