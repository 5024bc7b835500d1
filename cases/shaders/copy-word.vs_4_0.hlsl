// Passes one word of each vertex on.
uint main(uint word : WORD) : WORD
{
    return word;
}
