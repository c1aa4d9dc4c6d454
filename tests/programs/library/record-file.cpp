// Fixed-size records in a binary file, and the arithmetic on positions that goes with them.
#include <cstring>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>
using namespace std;

struct Pupil {
    char name[12];
    int mark;
};

int main() {
    ios::openmode mode = ios::in | ios::out;
    mode |= ios::binary | ios::trunc;
    fstream file("record-file.tmp", mode);
    for (Pupil pupil : {Pupil{"Ada", 71}, Pupil{"Ben", 48}, Pupil{"Cy", 90}}) file.write((char*)&pupil, sizeof pupil);

    Pupil pupil;
    file.seekg(0, file.beg);
    while (file.read(reinterpret_cast<char*>(&pupil), sizeof pupil) && strcmp(pupil.name, "Ben") != 0) {}
    pupil.mark += 5;
    file.seekp(file.tellg() - streamoff(sizeof pupil));
    file.write((char*)&pupil, sizeof pupil);
    file.seekg(0, ios::end);
    int size = file.tellg();
    streampos end = file.tellg();
    cout << size / sizeof pupil << ' ' << end << ' ' << (end > 0) << (end != -1) << ' ' << end - streampos(16) << ' ' << end / 16 << '\n';

    file.seekg(-2 * int(sizeof pupil), ios::cur).read((char*)&pupil, sizeof pupil);
    cout << pupil.name << ' ' << pupil.mark << ' ' << file.gcount() << '\n';
    file.close();
    remove("record-file.tmp");

    stringstream typed("oops\nword z 17");
    streambuf* keyboard = cin.rdbuf(typed.rdbuf());
    cin.tie(NULL);
    if (!(cin >> size)) cin.clear(), cin.ignore(numeric_limits<streamsize>::max(), '\n');
    unsigned char letter;
    cin >> pupil.name >> letter >> size;
    cout << pupil.name << letter << size << (cin.get() == EOF) << (cin.rdstate() & ios::eofbit ? " end" : "") << endl;
    cin.rdbuf(keyboard);
}
