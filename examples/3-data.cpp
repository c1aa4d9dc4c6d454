// Chapter 3, The Semantics of Data: padding, empty classes, virtual bases and pointers to members.
#include <cstdio>

struct Reading {
    char unit;
    double value;
    short sensor;
};

struct X {};
struct Y : virtual X {};
struct Z : virtual X {};
struct A : Y, Z {};

class Header {
    int length = 0;
    char kind = 'h';
};

class Packet : public Header {
    char flags = 0;
};

double get(const Reading& reading, double Reading::*member) {
    return reading.*member;
}

int main() {
    std::printf("Reading %zu\n", sizeof(Reading));
    std::printf("X %zu, Y %zu, Z %zu, A %zu\n", sizeof(X), sizeof(Y), sizeof(Z), sizeof(A));
    std::printf("Header %zu, Packet %zu\n", sizeof(Header), sizeof(Packet));

    Reading reading = {'C', 21.5, 3};
    std::printf("%g\n", get(reading, &Reading::value));
}
