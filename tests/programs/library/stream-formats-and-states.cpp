// Manipulators, stream states, positions, stream iterators, and the sizes of the stream classes.
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
using namespace std;

struct Thousands : numpunct<char> {
    char do_thousands_sep() const override { return '\''; }
    string do_grouping() const override { return "\3"; }
};

struct Logger : ostringstream {
    ~Logger() { cout << "[" << str() << "]\n"; }
};

void formats() {
    cout << setw(8) << setfill('.') << left << 42 << right << setw(6) << "ab" << internal << setw(6) << -7 << '\n';
    cout << hex << showbase << uppercase << 255 << ' ' << oct << 8 << ' ' << setbase(10) << 9 << resetiosflags(ios::showbase) << '\n';
    cout << fixed << setprecision(2) << 3.14159 << ' ' << scientific << 1234.5 << ' ' << defaultfloat << 0.5L << endl;
    cout << boolalpha << true << noboolalpha << ' ' << nullptr << ' ' << (unsigned char)'u' << quoted("say \"hi\"") << '\n';
    ios::fmtflags saved = cout.flags();
    cout.setf(ios::showpos | ios::showpoint);
    cout << 1.0 << ' ' << saved << '\n';
    cout.flags(saved);

    int slot = ios::xalloc();
    cout.iword(slot + 20) = 5;
    cout << cout.iword(slot) << cout.iword(slot + 20) << '\n';

    ostringstream grouped;
    grouped.imbue(locale(locale::classic(), new Thousands));
    grouped << 1234567 << ' ' << grouped.getloc().name() << has_facet<Thousands>(grouped.getloc()) << has_facet<Thousands>(locale());
    cout << grouped.str() << ' ' << toupper('q', locale()) << isdigit('7', locale()) << '\n';

    tm date = {};
    istringstream("2021-03-04") >> get_time(&date, "%Y-%m-%d");
    cout << put_time(&date, "%d %b %Y") << '\n';

    wostringstream wide;
    wide << L"wide " << "narrow " << 'c' << L'd' << 1.5;
    cout << wide.str().size() << (ostringstream() << " temporary " << 1).str() << '\n';
    Logger() << "derived " << 2;
}

void states() {
    istringstream in("12 x \"two words\" rest of line\n3 4 5");
    int number;
    string word;
    cout << bool(in >> number) << bool(in >> number) << in.fail() << in.eof() << in.rdstate() << '\n';
    in.clear();
    in >> word >> quoted(word) >> ws;
    cout << word << '|' << in.tellg() << '|' << char(in.peek()) << '|';
    getline(in, word);
    cout << word << '\n';
    copy(istream_iterator<int>(in), istream_iterator<int>(), ostream_iterator<int>(cout, ","));
    try {
        in.exceptions(ios::failbit);
    } catch (const ios::failure& error) {
        cout << error.what() << ' ' << error.code() << '\n';
    }
}

void files() {
    ofstream("stream-formats.tmp") << "0123456789\n";
    fstream file("stream-formats.tmp", ios::in | ios::out | ios::binary);
    file.seekp(2).write("ab", 2);
    streampos middle = file.tellp();
    file.seekg(middle - 3);
    fstream moved = std::move(file);
    cout << string(istreambuf_iterator<char>(moved), {}) << file.is_open() << moved.is_open() << (middle == 4) << '\n';
    cout << ifstream("stream-formats.tmp").rdbuf() << !ifstream("no/such/file") << '\n';
    remove("stream-formats.tmp");
}

int main() {
    formats();
    states();
    files();
    for (size_t size : {sizeof(ios), sizeof(wios), sizeof(streambuf), sizeof(ostream), sizeof(istream), sizeof(iostream),
                        sizeof(stringstream), sizeof(ifstream), sizeof(wfstream), sizeof(ctype<char>), sizeof(numpunct<char>)})
        cout << size << ' ';
    cout << '\n';
}
