union Referring {
    int& target; // error
};

union Twice { // error
    int whole = 1;
    float part = 2;
};

struct Tagged {
    union {
        int whole;
        float part;
    };
    Tagged() : whole(1), part(2) {} // error
    Tagged(int) : Tagged(0) {} // error
};

void local() {
    union {
    private:
        int hidden; // error
    };
}
