struct Device {
    int id = 7;
    virtual void start() {}
};

struct Printer : virtual Device {
    int pages = 0;
    void start() override {}
};

struct Scanner : virtual Device {
    int dpi;
    Scanner() {
        dpi = 600;
    }
};

struct Copier : Printer, Scanner {
    int copies = 1;
};

int main() {
    Copier copier;
}
