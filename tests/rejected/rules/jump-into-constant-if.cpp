int pick(int n) {
    switch (n) {
        if constexpr (true) {
        case 1: // error
            return 1;
        }
    }
    return 0;
}
