// Point, Point2d and Point3d, and where their members lie.
#include <stdio.h>
#include <stddef.h>

class Concrete1 { public: int val; char bit1; Concrete1() {} };
class Concrete2 : public Concrete1 { public: char bit2; };
class Concrete3 : public Concrete2 { public: char bit3; };
struct Plain { int val; char bit1; };
struct Plain2 : Plain { char bit2; };
class Empty {};
class OnEmpty : Empty { int i; };
struct HoldsEmpty : Empty { Empty e; int i; };

class Point {
public:
    Point( float x = 0.0 ) : _x( x ) {}
    virtual ~Point() {}
    virtual Point& mult( float ) = 0;
    float x() const { return _x; }
    virtual float y() const { return 0; }
    virtual float z() const { return 0; }
    virtual void operator+=( const Point& rhs ) { _x += rhs.x(); }
protected:
    float _x;
};

class Point2d : public Point {
public:
    Point2d( float x = 0.0, float y = 0.0 ) : Point( x ), _y( y ) {}
    Point2d& mult( float f ) { _x *= f; _y *= f; return *this; }
    float y() const { return _y; }
    void operator+=( const Point& rhs ) { Point::operator+=( rhs ); _y += rhs.y(); }
protected:
    float _y;
};

class Point3d : public Point2d {
public:
    Point3d( float x = 0.0, float y = 0.0, float z = 0.0 ) : Point2d( x, y ), _z( z ) {}
    Point3d& mult( float f ) { Point2d::mult( f ); _z *= f; return *this; }
    inline float z() const;
    void operator+=( const Point& rhs ) { Point2d::operator+=( rhs ); _z += rhs.z(); }
    void where() const { printf( "%td %td %td\n", (char*)&_x - (char*)this, (char*)&_y - (char*)this, (char*)&_z - (char*)this ); }
protected:
    float _z;
};
inline float Point3d::z() const { return _z; }

#define SIZE(T) printf( "%-10s %2lu\n", #T, (unsigned long) sizeof( T ) )
void show( const Point &p ) { printf( "(%g, %g, %g)\n", p.x(), p.y(), p.z() ); }

int main()
{
    SIZE( Concrete1 ); SIZE( Concrete3 ); SIZE( Plain2 ); SIZE( Empty ); SIZE( OnEmpty ); SIZE( HoldsEmpty );
    SIZE( Point ); SIZE( Point2d ); SIZE( Point3d );
    printf( "%zu\n", offsetof( Plain, bit1 ) );
    Point3d origin( 1, 2, 3 );
    Point2d sliced = origin;
    origin.where();
    origin += sliced;
    sliced += origin;
    show( origin.mult( .5 ) );
    show( sliced );
    static_cast<Point2d&>( origin ) = sliced;
    show( origin );
    return 0;
}
