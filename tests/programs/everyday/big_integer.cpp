// Long arithmetic as written in a programming contest.
#include <cstdio>
#include <cstring>
#define rep(i,a,b) for(int i=(a);i<(int)(b);++i)
#define per(i,a,b) for(int i=(b)-1;i>=(a);--i)
typedef long long ll;
typedef unsigned long long ull;
const int BASE=1e9,N=40;
const ll MOD=1e9+7;

struct Big{
    int n,d[N];
    Big(ll v=0){memset(this,0,sizeof*this);do d[n++]=v%BASE;while(v/=BASE);}
    int&operator[](int i){return d[i];}
    int operator[](int i)const{return d[i];}
    Big&trim(){while(n>1&&!d[n-1])n--;return*this;}
    Big operator+(const Big&o)const{
        Big r;r.n=(n>o.n?n:o.n)+1;
        for(int i=0,c=0;i<r.n;i++)c+=d[i]+o[i],r[i]=c%BASE,c/=BASE;
        return r.trim();
    }
    Big operator*(const Big&o)const{
        Big r;r.n=n+o.n;
        rep(i,0,n){ll c=0;rep(j,0,o.n+1)c+=r[i+j]+1LL*d[i]*o[j],r[i+j]=c%BASE,c/=BASE;}
        return r.trim();
    }
    ll operator%(ll m)const{ll r=0;per(i,0,n)r=(r*BASE+d[i])%m;return r;}
    friend Big operator^(Big b,int e){Big r=1;for(;e;e>>=1){if(e&1)r=r*b;if(e>1)b=b*b;}return r;}
    void out()const{printf("%d",d[n-1]);per(i,0,n-1)printf("%09d",d[i]);puts("");}
}fib[201]={0,1};

ull mulmod(ull a,ull b,ull m){return (unsigned __int128)a*b%m;}
bool composite[1<<16];
int primes[7000],cnt;

signed main(){
    rep(i,2,201)fib[i]=fib[i-1]+fib[i-2];
    fib[200].out();
    Big f=1;
    rep(i,1,51)f=f*i;
    f.out();
    (Big(2)^200).out();
    printf("%lld %llu\n",f%MOD,mulmod(~0ULL-5,1ULL<<62,(1ULL<<61)-1));
    rep(i,2,1<<16){
        if(!composite[i])primes[cnt++]=i;
        for(int j=0;j<cnt&&i*primes[j]<1<<16;j++){composite[i*primes[j]]=1;if(i%primes[j]==0)break;}
    }
    printf("%d %d %d %d\n",cnt,primes[cnt-1],__builtin_popcount(primes[cnt-1]),63-__builtin_clzll(MOD));
}
