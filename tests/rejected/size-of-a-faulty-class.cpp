// The fault is told once, and not again where the class is measured.
struct Order {
    Custmer* buyer; // error
};

unsigned long size = sizeof(Order);
