version: 2
system: Ask what the thing is for.
user: <book>{{ terms[0] }}</book>
