# As labels_textbook.yaml, in other languages. A language model wrote and labelled all of it.
es:
  - context: Un compilador traduce todo el programa a código máquina antes de ejecutarlo. Un intérprete, en cambio, lee y ejecuta las instrucciones una a una. Por eso los programas compilados suelen ser más rápidos, aunque los interpretados son más fáciles de probar.
    question: ¿En qué se diferencia un compilador de un intérprete?
    right: ["El compilador traduce el programa entero antes de la ejecución, mientras que el intérprete ejecuta las instrucciones de una en una."]
    inverted: "El intérprete traduce el programa entero antes de la ejecución, mientras que el compilador ejecuta las instrucciones de una en una."
    added: El compilador traduce todo el programa y además corrige los errores de lógica del programador.
    beside: Los programas interpretados resultan más sencillos de probar que otros.
    fact: ["¿A qué traduce el programa un compilador?", a código máquina, a lenguaje natural]
    absent: ¿Quién escribió el primer compilador?
  - context: La memoria principal guarda los datos que el procesador necesita de inmediato, pero los pierde al apagar el equipo. La memoria secundaria es más lenta y conserva la información sin corriente. Un disco duro es un ejemplo de memoria secundaria.
    question: ¿Por qué se guardan los archivos en la memoria secundaria?
    right: [Porque mantiene la información aunque el equipo no tenga corriente.]
    inverted: Porque es más rápida y pierde la información cuando no hay corriente.
    added: Porque conserva la información sin corriente y la protege contra los virus.
    beside: La memoria principal guarda los datos que el procesador necesita de inmediato.
    fact: ["¿Qué memoria pierde los datos al apagar el equipo?", la memoria principal, la memoria secundaria]
    absent: ¿Cuánto cuesta un disco duro?
  - context: Las plantas captan la luz mediante la clorofila, un pigmento de los cloroplastos. Con esa energía convierten agua y dióxido de carbono en glucosa, y liberan oxígeno. Las hojas se ven verdes porque la clorofila refleja la luz de ese color.
    question: ¿Por qué las hojas se ven verdes?
    right: [Su color se debe a que la clorofila refleja la luz verde.]
    swapped: Su color se debe a que la glucosa refleja la luz verde.
    inverted: Su color se debe a que la clorofila absorbe toda la luz verde.
    beside: Las plantas convierten agua y dióxido de carbono en glucosa.
    fact: ["¿Qué gas liberan las plantas al producir glucosa?", oxígeno, dióxido de carbono]
    absent: ¿Cómo absorben las raíces los minerales del suelo?
  - context: El agua hierve a 100 grados al nivel del mar. En la montaña la presión del aire es menor, de modo que hierve a menos temperatura y los alimentos tardan más en cocerse. Una olla a presión produce el efecto contrario.
    question: ¿Por qué los alimentos tardan más en cocerse en la montaña?
    right: ["Allí hay menos presión, así que el agua hierve a una temperatura más baja."]
    inverted: "Allí hay más presión, así que el agua hierve a una temperatura más alta."
    added: Allí hay menos presión y el agua contiene muchas más sales minerales.
    beside: Al nivel del mar el agua hierve a 100 grados.
    fact: ["¿A qué temperatura hierve el agua al nivel del mar?", a 100 grados, a 90 grados]
    absent: ¿A qué temperatura se congela el agua del mar?
  - context: Un bucle while repite su cuerpo mientras la condición sea verdadera. Si ninguna instrucción cambia la variable de la condición, el bucle nunca termina. La sentencia break permite salir de él en cualquier momento.
    question: ¿Cuándo se vuelve infinito un bucle while?
    right: [Ocurre cuando nada modifica la variable de la que depende la condición.]
    inverted: Ocurre cuando una instrucción cambia la variable de la condición.
    added: Ocurre cuando nada cambia la variable y el disco se queda sin espacio.
    beside: La sentencia break permite salir del bucle en cualquier momento.
    fact: ["¿Qué sentencia permite salir de un bucle?", break, while]
    absent: ¿Qué devuelve la función range?
  - context: Las cadenas son inmutables, es decir, no se pueden modificar una vez creadas. Para cambiar un carácter hay que construir una cadena nueva. El primer carácter tiene el índice 0 y la función len devuelve la longitud.
    question: ¿Qué significa que las cadenas sean inmutables?
    right: [Significa que no es posible cambiarlas después de haberlas creado.]
    inverted: Significa que se pueden modificar libremente una vez creadas.
    swapped: Significa que no se pueden imprimir una vez creadas.
    beside: El primer carácter de una cadena tiene el índice 0.
    fact: ["¿Qué función devuelve la longitud de una cadena?", len, index]
    absent: ¿Cómo se convierte una cadena a mayúsculas?
  - context: La inflación es la subida general y sostenida de los precios. Perjudica a los ahorradores, porque su dinero compra cada vez menos, y favorece a los deudores. Muchos bancos centrales intentan mantenerla cerca del 2 % anual.
    question: ¿Por qué la inflación perjudica a los ahorradores?
    right: [Porque con el mismo dinero pueden comprar cada vez menos cosas.]
    inverted: Porque con el mismo dinero pueden comprar cada vez más cosas.
    added: Porque su dinero compra menos y los bancos les cobran nuevas comisiones.
    beside: Muchos bancos centrales tratan de mantenerla en torno al 2 % anual.
    fact: ["¿A quiénes favorece la inflación?", a los deudores, a los ahorradores]
    absent: ¿Qué causa el desempleo?
  - context: Los glóbulos rojos transportan oxígeno gracias a la hemoglobina, que contiene hierro. Viven unos 120 días. Si falta hierro en la dieta se fabrica menos hemoglobina, y la persona sufre anemia y cansancio.
    question: ¿Cómo causa anemia una dieta pobre en hierro?
    right: [Sin hierro suficiente el cuerpo produce una cantidad menor de hemoglobina.]
    swapped: Sin hierro suficiente el cuerpo produce una cantidad menor de insulina.
    inverted: Sin hierro suficiente el cuerpo produce una cantidad mayor de hemoglobina.
    beside: Los glóbulos rojos tienen una vida de unos 120 días.
    fact: ["¿Cuánto viven los glóbulos rojos?", unos 120 días, unos 20 días]
    absent: ¿Qué función tienen las plaquetas?
  - context: Gutenberg introdujo la imprenta de tipos móviles hacia 1450 en Maguncia. Los libros, que antes se copiaban a mano, se abarataron mucho. Gracias a ello las ideas de la Reforma se difundieron con rapidez por Europa.
    question: ¿Qué efecto tuvo la imprenta sobre el precio de los libros?
    right: [Los libros pasaron a ser mucho más baratos que cuando se copiaban a mano.]
    inverted: Los libros pasaron a ser mucho más caros que cuando se copiaban a mano.
    number: Los libros se abarataron mucho tras la llegada de la imprenta hacia 1650.
    beside: Gutenberg introdujo la imprenta de tipos móviles en Maguncia.
    fact: ["¿En qué ciudad introdujo Gutenberg la imprenta?", en Maguncia, en Venecia]
    absent: ¿Cuántos ejemplares de la Biblia imprimió Gutenberg?
  - context: Un diccionario asocia claves con valores. Cada clave aparece una sola vez, así que asignar un valor a una clave existente reemplaza el anterior. Consultar una clave que no existe provoca un KeyError.
    question: ¿Qué ocurre al asignar un valor a una clave que ya existe en un diccionario?
    right: ["El valor nuevo sustituye al anterior, ya que cada clave aparece solo una vez."]
    inverted: "Se conservan los dos valores, ya que cada clave puede aparecer varias veces."
    added: El valor nuevo reemplaza al anterior y Python muestra un aviso en pantalla.
    beside: Consultar una clave que no existe provoca un KeyError.
    fact: ["¿Qué error provoca consultar una clave que no existe?", KeyError, IndexError]
    absent: ¿Cómo se ordena un diccionario alfabéticamente?
  - context: La masa mide la cantidad de materia y no cambia de un lugar a otro. El peso es la fuerza con que la gravedad atrae a un cuerpo. En la Luna un astronauta pesa seis veces menos, porque allí la gravedad es más débil.
    question: ¿Por qué un astronauta pesa menos en la Luna?
    right: [Porque la gravedad lunar lo atrae con menos fuerza que la terrestre.]
    swapped: Porque en la Luna su masa es seis veces más pequeña.
    inverted: Porque en la Luna la gravedad es mucho más fuerte.
    beside: La masa mide la cantidad de materia de un cuerpo.
    fact: ["¿Qué magnitud mide la cantidad de materia?", la masa, el peso]
    absent: ¿A qué distancia está la Luna de la Tierra?
  - context: Las mareas se deben sobre todo a la atracción de la Luna. Cuando el Sol y la Luna se alinean, sus efectos se suman y se producen las mareas vivas, que son las más altas. En casi todas las costas hay dos pleamares al día.
    question: ¿Cómo se producen las mareas vivas?
    right: ["Se producen al alinearse el Sol y la Luna, pues entonces sus efectos se suman."]
    swapped: "Se producen al alinearse Marte y la Luna, pues entonces sus efectos se suman."
    inverted: "Se producen al alinearse el Sol y la Luna, pues entonces sus efectos se anulan."
    beside: En casi todas las costas hay dos pleamares al día.
    fact: ["¿Qué astro es la causa principal de las mareas?", la Luna, el Sol]
    absent: ¿Qué provoca un tsunami?
fr:
  - context: Les artères ont une paroi épaisse parce que le sang y circule sous forte pression. Les veines ont une paroi mince et des valvules qui empêchent le reflux. Les échanges avec les tissus ont lieu dans les capillaires.
    question: Pourquoi les artères ont-elles une paroi épaisse ?
    right: [Parce que la pression du sang y est très élevée.]
    inverted: Parce que la pression du sang y est très faible.
    added: Parce que la pression est forte et qu'elles stockent du calcium.
    beside: Les échanges avec les tissus se font dans les capillaires.
    fact: ["Qu'est-ce qui empêche le reflux dans les veines ?", des valvules, les capillaires]
    absent: Combien de litres de sang le cœur pompe-t-il ?
  - context: La glace flotte parce qu'elle est moins dense que l'eau liquide. La couche gelée isole l'eau située en dessous, ce qui permet aux poissons de survivre. L'eau atteint sa densité maximale à 4 degrés.
    question: Comment les poissons survivent-ils dans un lac gelé ?
    right: [La couche de glace isole l'eau qui se trouve au-dessous.]
    swapped: La couche de sable isole l'eau qui se trouve au-dessous.
    added: La glace isole l'eau et leur fournit de la nourriture.
    beside: La densité de l'eau est maximale à 4 degrés.
    fact: ["À quelle température l'eau est-elle la plus dense ?", à 4 degrés, à 10 degrés]
    absent: Pourquoi l'eau de mer est-elle salée ?
  - context: La médiane partage une série ordonnée en deux moitiés. Elle résiste aux valeurs extrêmes, contrairement à la moyenne, et convient donc mieux aux salaires. Le mode est la valeur la plus fréquente.
    question: Pourquoi préfère-t-on la médiane pour décrire les salaires ?
    right: [Parce que les valeurs extrêmes ont peu d'effet sur elle.]
    inverted: Parce qu'elle est très sensible aux valeurs extrêmes.
    added: Parce qu'elle résiste aux valeurs extrêmes et que la loi l'impose.
    beside: Le mode est la valeur la plus fréquente.
    fact: ["Comment appelle-t-on la valeur la plus fréquente ?", le mode, la médiane]
    absent: Comment calcule-t-on l'écart type ?
de:
  - context: Arterien haben dicke Wände, weil das Blut in ihnen unter hohem Druck fließt. Venen haben dünne Wände und Klappen, die den Rückfluss verhindern. Der Austausch mit dem Gewebe findet in den Kapillaren statt.
    question: Warum haben Arterien dicke Wände?
    right: [Weil der Druck des Blutes in ihnen sehr hoch ist.]
    inverted: Weil der Druck des Blutes in ihnen sehr niedrig ist.
    added: Weil der Druck hoch ist und sie Kalzium speichern müssen.
    beside: Der Austausch mit dem Gewebe geschieht in den Kapillaren.
    fact: ["Was verhindert den Rückfluss in den Venen?", Klappen, Kapillaren]
    absent: Wie viele Liter Blut pumpt das Herz?
  - context: Eis schwimmt, weil es eine geringere Dichte als flüssiges Wasser hat. Die Eisschicht isoliert das Wasser darunter, sodass Fische überleben. Wasser hat bei 4 Grad seine größte Dichte.
    question: Wie überleben Fische in einem zugefrorenen See?
    right: [Das Wasser unter dem Eis wird durch die Eisschicht isoliert.]
    swapped: Das Wasser wird durch eine Schicht aus Sand isoliert.
    added: Das Eis isoliert das Wasser und liefert ihnen Nahrung.
    beside: Die Dichte von Wasser ist bei 4 Grad am größten.
    fact: ["Bei welcher Temperatur ist Wasser am dichtesten?", bei 4 Grad, bei 10 Grad]
    absent: Warum ist Meerwasser salzig?
  - context: Der Median teilt eine geordnete Reihe in zwei Hälften. Anders als der Mittelwert ist er unempfindlich gegen Ausreißer und eignet sich daher besser für Einkommen. Der Modus ist der häufigste Wert.
    question: Warum beschreibt man Einkommen lieber mit dem Median?
    right: [Weil er von Ausreißern kaum beeinflusst werden kann.]
    inverted: Weil er sehr empfindlich auf alle Ausreißer reagiert.
    added: Weil er unempfindlich gegen Ausreißer und gesetzlich vorgeschrieben ist.
    beside: Der Modus ist der häufigste Wert einer Reihe.
    fact: ["Wie heißt der häufigste Wert?", der Modus, der Median]
    absent: Wie berechnet man die Standardabweichung?
pt:
  - context: As artérias têm paredes espessas porque o sangue circula nelas sob alta pressão. As veias têm paredes finas e válvulas que impedem o refluxo. As trocas com os tecidos ocorrem nos capilares.
    question: Por que as artérias têm paredes espessas?
    right: [Porque a pressão do sangue nelas é muito elevada.]
    inverted: Porque a pressão do sangue nelas é muito baixa.
    added: Porque a pressão é alta e elas armazenam cálcio.
    beside: As trocas com os tecidos acontecem nos capilares.
    fact: ["O que impede o refluxo nas veias?", as válvulas, os capilares]
    absent: Quantos litros de sangue o coração bombeia?
  - context: O gelo flutua porque é menos denso do que a água líquida. A camada congelada isola a água que fica por baixo, o que permite aos peixes sobreviver. A água atinge a densidade máxima a 4 graus.
    question: Como os peixes sobrevivem num lago congelado?
    right: [A camada de gelo isola a água que está embaixo dela.]
    swapped: A camada de areia isola a água que está embaixo dela.
    added: O gelo isola a água e fornece alimento aos peixes.
    beside: A densidade da água é máxima a 4 graus.
    fact: ["A que temperatura a água é mais densa?", a 4 graus, a 10 graus]
    absent: Por que a água do mar é salgada?
  - context: A mediana divide uma série ordenada em duas metades. Ao contrário da média, resiste aos valores extremos e por isso descreve melhor os salários. A moda é o valor mais frequente.
    question: Por que se prefere a mediana para descrever salários?
    right: [Porque os valores extremos têm pouco efeito sobre ela.]
    inverted: Porque ela é muito sensível aos valores extremos.
    added: Porque resiste aos valores extremos e é exigida por lei.
    beside: A moda é o valor mais frequente da série.
    fact: ["Como se chama o valor mais frequente?", a moda, a mediana]
    absent: Como se calcula o desvio padrão?
it:
  - context: Le arterie hanno pareti spesse perché il sangue vi scorre ad alta pressione. Le vene hanno pareti sottili e valvole che impediscono il reflusso. Gli scambi con i tessuti avvengono nei capillari.
    question: Perché le arterie hanno pareti spesse?
    right: [Perché al loro interno la pressione del sangue è elevata.]
    inverted: Perché al loro interno la pressione del sangue è bassa.
    added: Perché la pressione è alta e devono accumulare calcio.
    beside: Gli scambi con i tessuti hanno luogo nei capillari.
    fact: ["Che cosa impedisce il reflusso nelle vene?", le valvole, i capillari]
    absent: Quanti litri di sangue pompa il cuore?
  - context: Il ghiaccio galleggia perché è meno denso dell'acqua liquida. Lo strato gelato isola l'acqua sottostante e permette ai pesci di sopravvivere. L'acqua raggiunge la densità massima a 4 gradi.
    question: Come sopravvivono i pesci in un lago ghiacciato?
    right: [Lo strato di ghiaccio isola l'acqua che si trova sotto.]
    swapped: Lo strato di sabbia isola l'acqua che si trova sotto.
    added: Il ghiaccio isola l'acqua e fornisce cibo ai pesci.
    beside: La densità dell'acqua è massima a 4 gradi.
    fact: ["A quale temperatura l'acqua è più densa?", a 4 gradi, a 10 gradi]
    absent: Perché l'acqua di mare è salata?
  - context: La mediana divide una serie ordinata in due metà. A differenza della media resiste ai valori estremi, e quindi descrive meglio i salari. La moda è il valore più frequente.
    question: Perché si preferisce la mediana per descrivere i salari?
    right: [Perché i valori estremi hanno poco effetto su di essa.]
    inverted: Perché è molto sensibile a tutti i valori estremi.
    added: Perché resiste ai valori estremi ed è imposta dalla legge.
    beside: La moda è il valore più frequente della serie.
    fact: ["Come si chiama il valore più frequente?", la moda, la mediana]
    absent: Come si calcola la deviazione standard?
