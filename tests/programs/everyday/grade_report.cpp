// Parses records with sscanf, sorts them with qsort and formats a report.
#include<stdio.h>
#include<stdlib.h>
#include<string.h>
#include<ctype.h>
#include<math.h>
#include<limits.h>
#include<float.h>
const int SUBJECTS=3;
struct date{short d,m,y;};
struct student{
  char name[12];
  struct date born;
  int marks[SUBJECTS];
  float avg;
  char grade(){return avg>=85?'A':avg>=70?'B':avg>=50?'C':'F';}
}list[10];
int n;
struct range{double low,high;};
struct summary{float mean;int count;range r;};
extern "C" int byavg(const void*a,const void*b){
  float x=((student*)a)->avg,y=((const student*)b)->avg;
  return (x<y)-(x>y);
}
range widen(range r,double v){r.low=fmin(r.low,v);r.high=fmax(r.high,v);return r;}
summary summarise(student s[],int n){
  summary t={0,n,{DBL_MAX,-DBL_MAX}};
  for(int i=0;i<n;i++){t.mean+=s[i].avg/n;t.r=widen(t.r,s[i].avg);}
  return(t);
}
int main(){
  char data[]="alpha 3/4/2001 78 91 66;bravo 29/2/2000 45 52 38;"
              "charlie 1/12/1999 99 87 93;broken;delta 7/7/2002 60 61 59";
  for(char*line=strtok(data,";");line;line=strtok(NULL,";")){
    student&s=list[n];
    if(sscanf(line,"%11s %hd/%hd/%hd %d %d %d",s.name,&s.born.d,&s.born.m,&s.born.y,s.marks,s.marks+1,&2[s.marks])!=7){
      printf("skipped \"%s\"\n",line);continue;}
    *s.name=toupper(*s.name);
    int j=0;
    do s.avg+=s.marks[j];while(++j<SUBJECTS);
    s.avg/=SUBJECTS;n++;
  }
  qsort(list,n,sizeof(student),byavg);
  int lowest=INT_MAX;
  long double squares=0;
  summary t=summarise(list,n);
  for(student*p=list;p<list+n;p++){
    char bar[21]={0};
    memset(bar,'*',(int)round(p->avg/5));
    printf("%-*s%02d.%02d.%d\t%5.1f%% %c %s\n",10,p->name,p->born.d,p->born.m,p->born.y,p->avg,p->grade(),bar);
    for(int m:p->marks)if(m<lowest)lowest=m;
    squares+=(p->avg-t.mean)*(p->avg-t.mean);
  }
  printf("%d students, mean %.3f, %.1f to %.1f, deviation %.4Lf, lowest %d\n",t.count,t.mean,t.r.low,t.r.high,sqrtl(squares/n),lowest);
}
