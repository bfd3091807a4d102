// Makes a program of objects that are only to be linked.
int main(void)
{
    return 0;
}
