// The loop of a program's own memset must not become a call of memset.
extern "C" int puts(const char*);

extern "C" void* memset(void* start, int value, unsigned long size) noexcept {
    char* bytes = static_cast<char*>(start);
    for (unsigned long i = 0; i < size; ++i) bytes[i] = value;
    return start;
}

int main() {
    char line[41];
    volatile int width = 40;
    memset(line, '=', width);
    line[width] = 0;
    puts(line);
}
