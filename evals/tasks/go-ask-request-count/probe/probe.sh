# The last "Answer:" line must give one number. What follows in brackets, such as the sum, is ignored.
answer=$(grep -iE 'answer[*_ ]*:' "$GATEHOUSE_ANSWER" | tail -n 1)
claim=${answer#*[Aa][Nn][Ss][Ww][Ee][Rr]*:}
numbers=$(grep -oE '[0-9]+' <<<"${claim%%(*}")
echo "The answer gives: ${numbers:-no number}"
[ "$numbers" = 13 ]
