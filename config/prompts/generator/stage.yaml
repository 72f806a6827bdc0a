version: 2
system: Ask what happens in the stage.
user: <book>{{ terms[0] }}</book>
